-- name: CreateSource :one
-- A source with no URL is fed by uploads or imports.
insert into sources (status, status_detail) values ($1, $2) returning *;

-- name: EnsureURLSource :one
-- The idle update locks a source that already exists.
with source as (
    insert into sources (url, status) values (@url::text, 'pending')
    on conflict (url) do update set status = sources.status
    returning id
), scheduled as (
    insert into checks (source_id) select id from source on conflict do nothing
)
select id from source;

-- name: LockSource :one
select * from sources where id = $1 for no key update;

-- name: GetSource :one
select * from sources where id = $1;

-- name: SetSourceStatus :exec
update sources set
    status_since = case when status = @status then status_since else now() end,
    status = @status, status_reason = @status_reason, status_detail = @status_detail
where id = @id;

-- name: SetSourceFacts :exec
update sources set
    reported = $2, answered = $3, transport = $4, protocol = $5,
    server_title = $6, server_version = $7, notes = $8, volatility = $9
where id = $1;

-- name: SetSourceCapture :exec
update sources set capture_id = @capture_id::bigint, answered = true where id = @id;

-- name: SetSourceScorecard :exec
update sources set scorecard_id = @scorecard_id::bigint where id = @id;

-- name: StaleSources :many
-- The sources whose latest capture has no complete scorecard from the judge.
select s.id, s.capture_id::bigint as capture_id
from sources s left join scorecards c on c.id = s.scorecard_id
where s.id > @after and s.capture_id is not null
    and (c.id is null or c.capture_id <> s.capture_id or c.judge_id <> @judge_id or c.unscored <> '{}')
order by s.id
limit @max_rows::integer;
