-- +goose Up

-- Who may act for a listing. Tokens are random, so a plain digest protects them.
create table owners (
    listing_id   bigint primary key references listings on delete cascade,
    token_digest bytea not null unique,
    -- How they came to be the owner: by which proof, from the operator, or by
    -- being the first to upload.
    method       text not null,
    since        timestamptz not null default now()
);

-- Whom the operator lets add servers, whatever the quotas.
create table submitters (
    name         text primary key,
    token_digest bytea not null unique,
    since        timestamptz not null default now()
);

-- Why a listing is not shown. The owner and the operator each lift only their
-- own reason, and listings.state is the strongest that remains.
create table withdrawals (
    listing_id bigint not null references listings on delete cascade,
    state      text not null,
    primary key (listing_id, state)
);

-- The URLs of erased listings, as digests, so that they cannot be added again.
create table barred_endpoints (
    digest bytea primary key
);

-- What an owner says, in public, of a flag on one tool.
create table flag_answers (
    listing_id bigint not null references listings on delete cascade,
    address    text not null,
    flag       text not null,
    -- The definition that the answer was written about.
    input_hash bytea not null,
    answer     text not null,
    at         timestamptz not null default now(),
    primary key (listing_id, address, flag)
);

-- The endpoint of a listing whose owner publishes instead, because we cannot read it.
create table parked_endpoints (
    listing_id bigint primary key references listings on delete cascade,
    url        text not null
);
create index parked_endpoints_url on parked_endpoints (url);

-- What each upload added, for the quotas.
create table uploads (
    capture_id bigint primary key references captures on delete cascade,
    listing_id bigint not null references listings on delete cascade,
    bytes      bigint not null,
    at         timestamptz not null default now()
);
create index uploads_listing on uploads (listing_id);

-- How far the sync of each registry has come.
create table syncs (
    registry    text primary key,
    -- Everything that changed up to since is in. A run that is under way has
    -- next_since, and goes on from next_cursor.
    since       timestamptz,
    next_since  timestamptz,
    next_cursor text not null default '',
    -- Counts the pages applied, so that two runs at once notice each other.
    pages       bigint not null default 0,
    finished_at timestamptz,
    not_before  timestamptz not null default '1970-01-01Z'
);

-- A synced listing as its registry last described it. Text of the listing that
-- differs from this is its owner's, and a sync leaves that alone.
create table synced_entries (
    listing_id  bigint primary key references listings on delete cascade,
    digest      bytea not null,
    state       text not null,
    endpoint    text not null,
    title       text not null,
    description text not null,
    website_url text not null,
    version     text not null,
    -- Such as "npm @example/server".
    packages    text[] not null
);

-- For the daily quota and for expiry.
create index listings_submitted on listings (created_at) where origin in ('url', 'upload');
-- For finding the judgements that no tool needs any more.
create index tools_input_hash on tools (input_hash);
