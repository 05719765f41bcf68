-- +goose Up

-- A subscription watches one listing, one of its tools, or a namespace.
create table subscriptions (
    id             text collate "C" primary key,
    listing_id     bigint references listings on delete cascade,
    namespace      text collate "C",
    tool           text not null,
    triggers       text[] not null,
    -- In tenths, and 0 for none.
    threshold      integer not null,
    channel        text not null,
    address        text not null,
    -- The digest that all spellings of the address share.
    destination    bytea not null,
    -- unconfirmed, active, paused or disabled.
    state          text not null default 'unconfirmed',
    state_detail   text not null default '',
    -- Tokens are kept as they are, because messages carry them.
    manage_token   text not null,
    -- Requests that wait for the same confirmation message share its token.
    confirm_token  text collate "C" not null,
    secret         text not null,
    old_secret     text not null default '',
    old_secret_end timestamptz not null default '1970-01-01Z',
    created_at     timestamptz not null default now(),
    check ((listing_id is null) <> (namespace is null))
);
create index subscriptions_listing on subscriptions (listing_id) where listing_id is not null;
create index subscriptions_namespace on subscriptions (namespace) where namespace is not null;
create index subscriptions_destination on subscriptions (destination);
create index subscriptions_confirm on subscriptions (confirm_token);

-- A delivery is one message to one subscription. This table, not the job queue,
-- says what is left to send.
create table deliveries (
    id              bigint generated always as identity primary key,
    -- The webhook-id.
    message_id      text not null default 'msg_' || replace(gen_random_uuid()::text, '-', ''),
    subscription_id text collate "C" not null references subscriptions on delete cascade,
    type            text not null,
    -- A notice has a listing, and one event or the several that it gathers.
    -- Neither is a foreign key: the log outlives them.
    listing_id      bigint,
    event_ids       bigint[] not null default '{}',
    -- gathering, pending, sending, delivered or failed.
    state           text not null,
    -- When to try next. While sending, when to give the sender up for dead.
    -- Null once finished.
    due_at          timestamptz,
    -- The attempts since started_at, which a redelivery resets.
    tries           integer not null default 0,
    started_at      timestamptz,
    delivered_at    timestamptz,
    attempts        json not null default '[]',
    created_at      timestamptz not null default now()
);
create index deliveries_log on deliveries (subscription_id, id);
create index deliveries_pace on deliveries (subscription_id, listing_id, created_at);
create index deliveries_open on deliveries (subscription_id, due_at) where due_at is not null;
-- A subscription is sent one message at a time, across all processes.
create unique index deliveries_sending on deliveries (subscription_id) where state = 'sending';

-- The messages that were sent on request in the last day, for the limits on them.
create table message_requests (
    digest bytea not null,
    at     timestamptz not null default now()
);
create index message_requests_digest on message_requests (digest);
