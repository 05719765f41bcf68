-- name: CreateListing :one
-- Returns no row when the name is taken.
insert into listings (name, origin, source_id, title, description, website_url, repository_url)
values ($1, $2, $3, $4, $5, $6, $7)
on conflict (name) do nothing
returning *;

-- name: GetListing :one
select * from listings where name = $1;

-- name: SourceListings :many
select * from listings where source_id = $1 order by id;

-- name: GetServer :one
select sqlc.embed(listings), sqlc.embed(sources),
    k.checked_at, k.next_check_at, k.latency_ms, coalesce(k.ticket > k.applied, false)::boolean as checking,
    c.score, c.at as scored_at, c.capture_id as scored_capture_id
from listings
    join sources on sources.id = listings.source_id
    left join checks k on k.source_id = sources.id
    left join scorecards c on c.id = sources.scorecard_id
where listings.name = $1;

-- name: LockName :exec
-- Holds a name that may have no row yet, until the transaction ends.
select pg_advisory_xact_lock(hashtextextended(@name::text, 0));

-- name: EarliestSource :one
select source_id from listing_moves where listing_id = $1 order by left_at limit 1;
