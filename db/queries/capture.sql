-- name: SaveTools :exec
-- The order keeps two transactions that share tools from deadlocking.
insert into tools (digest, input_hash, definition)
select unnest(@digests::bytea[]), unnest(@input_hashes::bytea[]), unnest(@definitions::bytea[])
order by 1
on conflict do nothing;

-- name: CreateCapture :one
insert into captures (source_id, at, digest, input_digest, instructions, server_version, skipped)
values ($1, $2, $3, $4, $5, $6, $7)
returning id;

-- name: SaveCaptureTools :exec
insert into capture_tools (capture_id, position, address, digest)
select @capture_id, generate_subscripts(@addresses::text[], 1), unnest(@addresses::text[]), unnest(@digests::bytea[]);

-- name: GetCapture :one
select * from captures where id = $1;

-- name: CaptureTools :many
select ct.address, t.definition
from capture_tools ct join tools t using (digest)
where ct.capture_id = $1
order by ct.position;

-- name: ListingHasCapture :one
select exists (
    select from captures c
    where c.id = @capture_id and (
        c.source_id = (select l.source_id from listings l where l.id = @listing_id)
        or exists (
            select from listing_moves m
            where m.listing_id = @listing_id and m.source_id = c.source_id and c.at <= m.left_at
        )
    )
)::boolean;

-- name: SourceHadDigest :one
select exists (select from captures where source_id = $1 and digest = $2);

-- name: FirstCaptureAt :one
select at from captures where source_id = $1 order by id limit 1;
