-- +goose Up

-- These tables are derived from the others. A document is a set of terms that
-- internal/search/terms makes: words by the field that they stand in, and labels
-- for the filters, so that one index answers both.

create extension if not exists pg_trgm;

-- What a source's tools add to the search row of each of its listings.
create table source_facets (
    source_id bigint primary key references sources on delete cascade,
    flags     text[] not null,
    rules     text[] not null,
    ready     text[] not null,
    terms     text[] not null
);

-- Only what may be listed has a row.
create table listing_search (
    listing_id bigint primary key references listings on delete cascade,
    source_id  bigint not null,
    name       text collate "C" not null,
    -- False for an unverified upload, which stays out of the rankings.
    ranked     boolean not null,
    status     text not null,
    score      integer,
    -- What the last change of definitions did to the score.
    gain       integer not null,
    tool_count integer not null,
    tokens     integer not null,
    -- Of the last change that was the server's own doing.
    changed_at timestamptz,
    cause      text not null,
    -- Empty, or the score of each aspect of coherence.
    aspects    integer[] not null,
    indexed_at timestamptz not null default clock_timestamp(),
    document   tsvector not null
);
create index listing_search_source on listing_search (source_id, ranked desc, listing_id);
create index listing_search_document on listing_search using gin (document) with (gin_pending_list_limit = 256);

-- One index for each order of db/search_server.go, which has the same expressions.
create index listing_search_name on listing_search (name);
create index listing_search_best on listing_search ((-coalesce(score + ranked::integer * 100, 0)), name);
create index listing_search_lowest on listing_search ((coalesce(score + (not ranked)::integer * 100, 200)), name);
create index listing_search_improved on listing_search ((case when ranked then -gain else 100 end), name);
create index listing_search_largest on listing_search ((-tool_count), name);
create index listing_search_changed on listing_search (
    (-coalesce((extract(epoch from changed_at at time zone 'UTC') * 1000000)::bigint, 0)), name
);

create table tool_search (
    id        bigint generated always as identity primary key,
    source_id bigint not null references sources on delete cascade,
    tdqs      integer not null,
    address   text not null,
    name      text not null,
    summary   text not null,
    -- The six dimensions, in the rubric's order.
    scores    integer[] not null,
    flags     text[] not null,
    document  tsvector not null,
    unique (source_id, address)
);
create index tool_search_score on tool_search (tdqs, id);
create index tool_search_document on tool_search using gin (document) with (gin_pending_list_limit = 256);

-- The words that typos are corrected to. A word may have two rows: a unique
-- index would make writers wait for each other, and deadlock.
create table search_words (
    word text collate "C" not null,
    stem text collate "C" not null
);
create index search_words_word on search_words (word);
create index search_words_stem on search_words (stem);
create index search_words_trigram on search_words using gin ((word collate "default") gin_trgm_ops) with (gin_pending_list_limit = 256);
