-- name: SaveSourceFacets :exec
insert into source_facets (source_id, flags, rules, ready, terms)
values ($1, $2, $3, $4, $5)
on conflict (source_id) do update set
    flags = excluded.flags, rules = excluded.rules, ready = excluded.ready, terms = excluded.terms;

-- name: IndexTools :exec
-- Rows that would stay the same are left alone.
with fresh as (
    select
        t ->> 'address' as address, t ->> 'name' as name, t ->> 'summary' as summary, (t ->> 'tdqs')::integer as tdqs,
        array(select jsonb_array_elements_text(t -> 'scores'))::integer[] as scores,
        array(select jsonb_array_elements_text(t -> 'flags')) as flags,
        array_to_tsvector(array(select jsonb_array_elements_text(t -> 'terms'))) as document
    from jsonb_array_elements(@tools::jsonb) t
), gone as (
    delete from tool_search old
    where old.source_id = @source_id and old.address not in (select address from fresh)
)
insert into tool_search as old (source_id, address, name, summary, tdqs, scores, flags, document)
select @source_id, address, name, summary, tdqs, scores, flags, document from fresh
on conflict (source_id, address) do update set
    name = excluded.name, summary = excluded.summary, tdqs = excluded.tdqs, scores = excluded.scores,
    flags = excluded.flags, document = excluded.document
where (old.name, old.summary, old.tdqs, old.scores, old.flags, old.document)
    is distinct from (excluded.name, excluded.summary, excluded.tdqs, excluded.scores, excluded.flags, excluded.document);

-- name: ListingsToIndex :many
select sqlc.embed(listings), s.status, s.answered, s.server_title,
    c.score, c.server_score, coalesce(c.tool_count, 0)::integer as tool_count, coalesce(c.tokens, 0)::integer as tokens,
    coalesce(f.terms, '{}')::text[] as terms, own.at as changed_at, coalesce(own.cause, '')::text as cause,
    coalesce((
        select p.score - p.previous_score from scorecards p
        where p.source_id = s.id and p.cause = 'definitions_changed'
        order by p.at desc, p.id desc limit 1
    ), 0)::integer as gain
from listings
    join sources s on s.id = listings.source_id
    left join scorecards c on c.id = s.scorecard_id
    left join source_facets f on f.source_id = s.id
    left join scorecards own on own.id = (
        select p.id from scorecards p
        where p.source_id = s.id and p.cause not in ('judge_changed', 'scoring_completed')
        order by p.at desc, p.id desc limit 1
    )
where listings.source_id = $1
order by listings.id;

-- name: IndexListing :exec
insert into listing_search (
    listing_id, source_id, name, ranked, status, score, gain, tool_count, tokens, changed_at, cause, aspects, document
) values (
    @listing_id, @source_id, @name, @ranked, @status, @score, @gain, @tool_count, @tokens, @changed_at, @cause, @aspects,
    array_to_tsvector(@terms::text[])
)
on conflict (listing_id) do update set
    source_id = excluded.source_id, ranked = excluded.ranked, status = excluded.status, score = excluded.score,
    gain = excluded.gain, tool_count = excluded.tool_count, tokens = excluded.tokens, changed_at = excluded.changed_at,
    cause = excluded.cause, aspects = excluded.aspects, indexed_at = excluded.indexed_at, document = excluded.document;

-- name: UnindexListing :exec
delete from listing_search where listing_id = $1;

-- name: AnnounceListings :exec
select pg_notify('toolscore_listings', name) from listings where source_id = $1;

-- name: SaveWords :exec
-- The offset keeps the planner from reading the whole vocabulary into a hash.
insert into search_words (word, stem)
select w.word, w.stem from (select unnest(@words::text[]) as word, unnest(@stems::text[]) as stem) w
where not exists (select from search_words known where known.word = w.word offset 0);
