-- +goose Up

-- Text that a server controls is kept as bytea or json, because text and jsonb
-- refuse NUL. Scores are whole tenths.

create table judges (
    id             integer generated always as identity primary key,
    rubric         text not null,
    name           text not null,
    version        text not null,
    model          text not null,
    reads_siblings boolean not null,
    unique (rubric, name, version, model)
);

-- The row with the highest generation names the active judge.
create table judge_activations (
    generation   integer generated always as identity primary key,
    judge_id     integer not null references judges,
    activated_at timestamptz not null default now()
);

-- One heartbeat for each running worker process.
create table judge_workers (
    id       text primary key,
    judge_id integer not null references judges,
    seen_at  timestamptz not null default now()
);

create table model_calls (
    day   date primary key,
    calls integer not null
);

-- A source is where tool lists come from: a URL that we crawl or, with no URL,
-- uploads and imports. It owns checks, captures and scorecards.
create table sources (
    id             bigint generated always as identity primary key,
    url            text unique,
    status         text not null,
    status_reason  text not null default '',
    status_detail  text not null default '',
    status_since   timestamptz not null default now(),
    -- What subscribers were last told: readable, locked or down.
    reported       text not null default '',
    -- Whether it has ever answered as an MCP server.
    answered       boolean not null default false,
    transport      text not null default '',
    protocol       text not null default '',
    server_title   text not null default '',
    server_version text not null default '',
    notes          json not null default '[]',
    volatility     json,
    capture_id     bigint,
    scorecard_id   bigint,
    created_at     timestamptz not null default now()
);

-- All that an unchanged check rewrites. next_check_at has no index on purpose:
-- that keeps updates within their page, and scanning narrow rows is cheap.
create table checks (
    source_id     bigint primary key references sources on delete cascade,
    -- Each lease takes the next ticket. A result counts only if its ticket is
    -- later than the one last applied.
    ticket        bigint not null default 0,
    applied       bigint not null default 0,
    next_check_at timestamptz not null default now(),
    checked_at    timestamptz,
    latency_ms    integer not null default 0,
    -- How many checks in a row ended like the last one.
    streak        integer not null default 0,
    paused        boolean not null default false,
    -- The last list as it was sent, so that the same bytes need no parsing.
    wire_digest   bytea
) with (fillfactor = 60);

create table uptime (
    source_id bigint not null references sources on delete cascade,
    day       date not null,
    up        integer not null,
    down      integer not null,
    primary key (source_id, day)
) with (fillfactor = 80);

-- A listing is a public name for a source. Rows are never deleted once a name
-- has been public, so that no name is reassigned.
create table listings (
    id             bigint generated always as identity primary key,
    name           text collate "C" not null unique,
    origin         text not null,
    state          text not null default 'active',
    source_id      bigint not null references sources,
    title          text not null default '',
    description    text not null default '',
    website_url    text not null default '',
    repository_url text not null default '',
    -- Whether someone has proved that they own it.
    verified       boolean not null default false,
    created_at     timestamptz not null default now()
);
create index listings_source on listings (source_id);

-- The sources that a listing has left, whose history up to then stays its own.
create table listing_moves (
    listing_id bigint not null references listings on delete cascade,
    source_id  bigint not null references sources on delete cascade,
    left_at    timestamptz not null default now(),
    primary key (listing_id, source_id)
);
create index listing_moves_source on listing_moves (source_id);

-- Each distinct tool, once, under the digest of all of it.
create table tools (
    digest     bytea primary key,
    input_hash bytea not null,
    definition bytea not null
);

create table captures (
    id             bigint generated always as identity primary key,
    source_id      bigint not null references sources on delete cascade,
    at             timestamptz not null,
    -- digest covers the whole tools and the instructions; input_digest only
    -- what is scored. Neither depends on order.
    digest         bytea not null,
    input_digest   bytea not null,
    instructions   bytea not null,
    server_version text not null,
    skipped        integer not null
);
create index captures_source on captures (source_id, id);

create table capture_tools (
    capture_id bigint not null references captures on delete cascade,
    position   integer not null,
    address    text not null,
    digest     bytea not null references tools,
    primary key (capture_id, position)
);
create index capture_tools_digest on capture_tools (digest);

create table judgements (
    judge_id   integer not null references judges,
    -- The source, for a judge that reads sibling names; otherwise 0.
    scope      bigint not null,
    input_hash bytea not null,
    report     json not null,
    primary key (input_hash, judge_id, scope)
);

create table scorecards (
    id                  bigint generated always as identity primary key,
    source_id           bigint not null references sources on delete cascade,
    capture_id          bigint not null references captures on delete cascade,
    previous_capture_id bigint references captures on delete set null,
    judge_id            integer not null references judges,
    generation          integer not null,
    at                  timestamptz not null,
    cause               text not null,
    -- Null for a server with no tools.
    score               integer,
    previous_score      integer,
    server_score        json,
    tool_count          integer not null,
    tokens              integer not null,
    -- Addresses: of the tools with no score yet, and of those named in changes.
    unscored            text[] not null,
    touched             text[] not null,
    changes             json not null
);
create index scorecards_source on scorecards (source_id, at, id);
create index scorecards_capture on scorecards (capture_id);
create index scorecards_previous_capture on scorecards (previous_capture_id) where previous_capture_id is not null;

alter table sources
    add foreign key (capture_id) references captures on delete set null,
    add foreign key (scorecard_id) references scorecards on delete set null;
create index sources_capture on sources (capture_id);
create index sources_scorecard on sources (scorecard_id);

-- Event ids come from this one row, locked until commit, so they rise in commit
-- order and a reader that resumes from an id misses nothing.
create table event_counter (
    last bigint not null
);
insert into event_counter values (0);

create table event_sequences (
    listing_id bigint primary key references listings on delete cascade,
    last       bigint not null
);

create table events (
    id         bigint primary key,
    listing_id bigint not null references listings on delete cascade,
    sequence   bigint not null,
    type       text not null,
    at         timestamptz not null,
    data       json not null
);
create index events_listing on events (listing_id, id);
