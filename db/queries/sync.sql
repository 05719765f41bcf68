-- name: LockSync :one
-- The idle update locks a row that already exists.
insert into syncs (registry) values ($1)
on conflict (registry) do update set pages = syncs.pages
returning *;

-- name: SaveSync :exec
update syncs set since = $2, next_since = $3, next_cursor = $4, pages = $5, finished_at = $6, not_before = $7
where registry = $1;

-- name: SyncedDigests :many
-- The digest is null for a listing that no sync has written.
select l.name, l.origin, l.state, e.digest
from listings l left join synced_entries e on e.listing_id = l.id
where l.name = any(@names::text[]);

-- name: GetSyncedEntry :one
select * from synced_entries where listing_id = $1;

-- name: SaveSyncedEntry :exec
insert into synced_entries (listing_id, digest, state, endpoint, title, description, website_url, version, packages)
values ($1, $2, $3, $4, $5, $6, $7, $8, $9)
on conflict (listing_id) do update set
    digest = excluded.digest, state = excluded.state, endpoint = excluded.endpoint, title = excluded.title,
    description = excluded.description, website_url = excluded.website_url,
    version = excluded.version, packages = excluded.packages;
