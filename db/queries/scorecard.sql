-- name: CreateScorecard :one
insert into scorecards (
    source_id, capture_id, previous_capture_id, judge_id, generation, at, cause,
    score, previous_score, server_score, tool_count, tokens, unscored, touched, changes
) values ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)
returning id;

-- name: GetScorecard :one
select sqlc.embed(scorecards), sqlc.embed(judges)
from scorecards join judges on judges.id = scorecards.judge_id
where scorecards.id = $1;

-- name: CaptureScorecard :one
select id from scorecards where capture_id = $1 order by id desc limit 1;

-- name: KnownServerScore :one
-- What the judge made of the same definitions before.
select c.server_score
from scorecards c join captures p on p.id = c.capture_id
where c.source_id = @source_id and c.judge_id = @judge_id and p.input_digest = @input_digest
    and c.unscored = '{}' and c.server_score is not null
order by c.at desc, c.id desc
limit 1;

-- name: History :many
-- A listing's scorecards, newest first, across the sources that it has had.
-- An address keeps only those that touched that tool.
with spans as (
    select l.source_id, 'infinity'::timestamptz as left_at from listings l where l.id = @listing_id
    union all
    select m.source_id, m.left_at from listing_moves m join listings l on l.id = m.listing_id
    where m.listing_id = @listing_id and m.source_id <> l.source_id
), page as (
    select c.id from spans cross join lateral (
        select s.id, s.at from scorecards s
        where s.source_id = spans.source_id and s.at <= spans.left_at
            and (s.at, s.id) < (@before_at::timestamptz, @before_id::bigint)
            and (@address::text = '' or @address::text = any(s.touched))
        order by s.at desc, s.id desc
        limit @max_rows::integer
    ) c
    order by c.at desc, c.id desc
    limit @max_rows::integer
)
select sqlc.embed(scorecards), sqlc.embed(judges)
from page join scorecards on scorecards.id = page.id join judges on judges.id = scorecards.judge_id
order by scorecards.at desc, scorecards.id desc;

-- name: CompleteScorecardBefore :one
select id from scorecards
where source_id = @source_id and id < @before_id and unscored = '{}'
order by at desc, id desc
limit 1;
