-- name: KnownStems :many
select s::text from unnest(@stems::text[]) s where exists (select from search_words w where w.stem = s offset 0);

-- name: KnownWords :many
select s::text from unnest(@words::text[]) s where exists (select from search_words w where w.word = s offset 0);

-- name: WordsStartingWith :many
select word from search_words where word > @prefix::text and word < @prefix::text || chr(1114111) order by word limit 200;

-- name: SimilarWords :many
select word from search_words
where (word collate "default") % @word::text
order by similarity(word collate "default", @word::text) desc, word
limit 50;

-- name: ListedNames :many
select name, changed_at from listing_search
where ranked and score is not null
order by name
limit @max_rows::integer offset @skip::integer;

-- name: ExportScores :many
select l.name, l.ranked, l.status, s.url, c.at, c.server_score, sqlc.embed(judges), coalesce((
    select json_agg(json_build_object('name', t.name, 'address', t.address, 'tdqs', t.tdqs, 'scores', t.scores, 'flags', t.flags) order by t.address)
    from tool_search t where t.source_id = l.source_id
), '[]')::json as tools
from listing_search l
    join sources s on s.id = l.source_id
    join scorecards c on c.id = s.scorecard_id
    join judges on judges.id = c.judge_id
where l.name > @after::text and l.score is not null
order by l.name
limit @max_rows::integer;

-- name: SearchFingerprint :one
-- Changes with any search row, as long as there are at most max_rows.
select count(*)::integer as servers, coalesce(sum(tool_count), 0)::integer as tools,
    coalesce(sum(extract(epoch from indexed_at)), 0)::text as stamp
from (select tool_count, indexed_at from listing_search limit @max_rows::integer) some_rows;

-- name: TallyServers :many
select status, ranked, score, count(*)::integer as servers, sum(tool_count)::integer as tools,
    (count(*) filter (where cause <> 'first_seen' and changed_at > now() - interval '7 days'))::integer as changed
from listing_search
group by status, ranked, score;

-- name: TallyAspects :many
select aspects, count(*)::integer as servers from listing_search where ranked and score is not null group by aspects;

-- name: TallyRules :many
select f.rules, f.ready, count(*)::integer as servers
from listing_search l join source_facets f using (source_id)
where l.ranked and l.score is not null
group by f.rules, f.ready;

-- name: TallyTools :many
select t.tdqs, t.scores, t.flags, count(*)::integer as tools
from tool_search t
where t.source_id in (select l.source_id from listing_search l where l.ranked)
group by t.tdqs, t.scores, t.flags;

-- name: RecentEvents :many
-- The changes of the ranked listings, newest first, from the last events up to
-- reach. A change of judge would be an entry for every server.
select sqlc.embed(events), l.name
from events join listing_search l using (listing_id)
where l.ranked and events.id > (select last from event_counter) - @reach::bigint
    and events.type in ('server.rescored', 'server.changed') and events.data ->> 'cause' <> 'judge_changed'
order by events.id desc
limit @max_rows::integer;
