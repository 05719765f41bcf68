-- name: ParkEndpoint :exec
insert into parked_endpoints (listing_id, url) values ($1, $2)
on conflict (listing_id) do update set url = excluded.url;

-- name: UnparkEndpoint :exec
delete from parked_endpoints where listing_id = $1;

-- name: ParkedEndpoint :one
select url from parked_endpoints where listing_id = $1;

-- name: ListingsParkedAt :many
select l.* from listings l join parked_endpoints p on p.listing_id = l.id where p.url = $1 order by l.id;

-- name: RecordUpload :exec
insert into uploads (capture_id, listing_id, bytes) values ($1, $2, $3);

-- name: UploadUsage :one
select
    count(*) filter (where listing_id = $1 and at > now() - interval '1 day') as today,
    coalesce(sum(bytes) filter (where listing_id = $1), 0)::bigint as own_bytes,
    coalesce(sum(bytes), 0)::bigint as all_bytes
from uploads;

-- name: SubmittedToday :one
select count(*) from listings where origin in ('url', 'upload') and created_at > now() - interval '1 day';

-- name: SubmittedOnHost :one
select count(*)
from listings l join sources s on s.id = l.source_id
where l.origin = 'url' and l.name >= @name_prefix::text and l.name < @name_prefix::text || '~'
    and substring(s.url from '^[a-z]+://(\[[^]]*\]|[^:/]*)') = @host::text;
