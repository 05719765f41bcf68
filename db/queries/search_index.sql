-- name: SaveSourceFacets :exec
insert into source_facets (source_id, flags, smells, rules, ready, tool_words)
values ($1, $2, $3, $4, $5, $6)
on conflict (source_id) do update set
    flags = excluded.flags, smells = excluded.smells, rules = excluded.rules,
    ready = excluded.ready, tool_words = excluded.tool_words;

-- name: IndexTools :exec
-- Rows that would stay the same are left alone.
with fresh as (
    select
        t ->> 'address' as address, t ->> 'summary' as summary, (t ->> 'tdqs')::integer as tdqs,
        array(select jsonb_array_elements_text(t -> 'flags')) as flags,
        array(select jsonb_array_elements_text(t -> 'smells')) as smells,
        array(select jsonb_array_elements_text(t -> 'rules')) as rules,
        setweight(to_tsvector('english', t ->> 'words'), 'A') || to_tsvector('english', t ->> 'text') as document
    from jsonb_array_elements(@tools::jsonb) t
), gone as (
    delete from tool_search old
    where old.source_id = @source_id and old.address not in (select address from fresh)
)
insert into tool_search as old (source_id, address, summary, tdqs, flags, smells, rules, document)
select @source_id, address, summary, tdqs, flags, smells, rules, document from fresh
on conflict (source_id, address) do update set
    summary = excluded.summary, tdqs = excluded.tdqs, flags = excluded.flags,
    smells = excluded.smells, rules = excluded.rules, document = excluded.document
where (old.summary, old.tdqs, old.flags, old.smells, old.rules, old.document)
    is distinct from (excluded.summary, excluded.tdqs, excluded.flags, excluded.smells, excluded.rules, excluded.document);

-- name: IndexListings :exec
-- Brings the search rows of a source's listings up to date. A submitted URL
-- stays out until it has answered as an MCP server.
with fresh as (
    select
        l.id, l.source_id, l.name, (l.origin <> 'upload' or l.verified) as ranked, s.status,
        c.score, c.previous_score, coalesce(c.tool_count, 0) as tool_count, c.at as changed_at,
        coalesce(f.flags, '{}') as flags, coalesce(f.smells, '{}') as smells,
        coalesce(f.rules, '{}') as rules, coalesce(f.ready, '{}') as ready,
        setweight(to_tsvector('english', translate(l.name, '/._-', '    ') || ' ' || l.title || ' ' || s.server_title), 'A')
            || setweight(to_tsvector('english', l.description), 'B')
            || to_tsvector('english', coalesce(f.tool_words, '')) as document
    from listings l
        join sources s on s.id = l.source_id
        left join scorecards c on c.id = s.scorecard_id
        left join source_facets f on f.source_id = s.id
    where l.source_id = $1 and l.state in ('active', 'deprecated') and (s.answered or l.origin <> 'url')
), gone as (
    delete from listing_search old
    where old.listing_id in (select l.id from listings l where l.source_id = $1)
        and old.listing_id not in (select id from fresh)
)
insert into listing_search (
    listing_id, source_id, name, ranked, status, score, previous_score, tool_count, changed_at,
    flags, smells, rules, ready, document
)
select * from fresh
on conflict (listing_id) do update set
    source_id = excluded.source_id, ranked = excluded.ranked, status = excluded.status, score = excluded.score,
    previous_score = excluded.previous_score, tool_count = excluded.tool_count, changed_at = excluded.changed_at,
    flags = excluded.flags, smells = excluded.smells, rules = excluded.rules, ready = excluded.ready,
    document = excluded.document;
