-- +goose Up

-- These tables are derived from the others, and hold only what may be listed.

create extension if not exists pg_trgm;

create table source_facets (
    source_id  bigint primary key references sources on delete cascade,
    flags      text[] not null,
    smells     text[] not null,
    rules      text[] not null,
    ready      text[] not null,
    tool_words text not null
);

create table listing_search (
    listing_id     bigint primary key references listings on delete cascade,
    source_id      bigint not null,
    name           text collate "C" not null,
    -- False for an unverified upload, which stays out of the rankings.
    ranked         boolean not null,
    status         text not null,
    score          integer,
    previous_score integer,
    tool_count     integer not null,
    changed_at     timestamptz,
    flags          text[] not null,
    smells         text[] not null,
    rules          text[] not null,
    ready          text[] not null,
    document       tsvector not null
);
create index listing_search_source on listing_search (source_id);

create table tool_search (
    source_id bigint not null references sources on delete cascade,
    address   text not null,
    summary   text not null,
    tdqs      integer not null,
    flags     text[] not null,
    smells    text[] not null,
    rules     text[] not null,
    document  tsvector not null,
    primary key (source_id, address)
);
