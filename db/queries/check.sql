-- name: LeaseDueChecks :many
update checks set ticket = ticket + 1, next_check_at = now() + @lease::interval
where source_id in (
    select source_id from checks
    where next_check_at <= now() and not paused
    order by next_check_at
    limit @max_rows::integer
    for no key update skip locked
)
returning source_id, ticket;

-- name: LeaseCheck :one
update checks set ticket = ticket + 1, next_check_at = now() + @lease::interval
where source_id = @source_id
returning ticket;

-- name: LeasedChecks :many
select sqlc.embed(checks), sqlc.embed(sources)
from checks join sources on sources.id = checks.source_id
where checks.source_id = any(@source_ids::bigint[]);

-- name: LockCheck :one
select * from checks where source_id = $1 for no key update;

-- name: FinishCheck :execrows
-- Changes nothing if another check was applied since the caller read the row.
with finished as (
    update checks set
        applied = @ticket, checked_at = now(), next_check_at = now() + @wait::interval,
        latency_ms = @latency_ms, streak = @streak, wire_digest = @wire_digest
    where checks.source_id = @source_id and applied = @applied
    returning checks.source_id
)
insert into uptime (source_id, day, up, down)
select source_id, (now() at time zone 'utc')::date, @up::integer, @down::integer from finished
on conflict (source_id, day) do update set up = uptime.up + excluded.up, down = uptime.down + excluded.down;

-- name: PostponeCheck :exec
update checks set next_check_at = now() + @wait::interval where source_id = @source_id and ticket = @ticket;

-- name: PauseUnlistedCheck :exec
-- A source is crawled only while a public listing points at it.
update checks set paused = not paused
where checks.source_id = $1 and paused = exists (
    select from listings l where l.source_id = checks.source_id and l.state in ('active', 'deprecated')
);

-- name: CrawlBacklog :one
select count(*) as due, coalesce(extract(epoch from now() - min(next_check_at)), 0)::float8 as lag_seconds
from checks where next_check_at <= now() and not paused;

-- name: Uptime :many
select day, up, down from uptime
where source_id = @source_id and day > (now() at time zone 'utc')::date - @days::integer
order by day;

-- name: PruneUptime :exec
delete from uptime where day <= (now() at time zone 'utc')::date - @days::integer;
