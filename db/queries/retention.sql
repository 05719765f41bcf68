-- name: UnansweredListings :many
-- Submitted URLs that have never answered as MCP, and that no one has claimed or withdrawn.
-- One that has expired stays until the notices of that have had their tries.
select l.name, exists (
    select from subscriptions u where u.listing_id = l.id and u.state <> 'unconfirmed'
)::boolean as subscribed
from listings l join sources s on s.id = l.source_id
where l.origin = 'url' and l.created_at < now() - @age::interval
    and (l.state = 'active' and not l.verified and not s.answered or l.state = 'deleted' and not exists (
        select from events e where e.listing_id = l.id and e.at > now() - interval '4 days'
    ))
    and not exists (select from listing_moves m where m.listing_id = l.id)
    and exists (select from checks k where k.source_id = s.id and k.checked_at is not null)
limit @max_rows::integer;

-- name: DeleteListing :exec
delete from listings where id = $1;

-- name: DeleteUnusedSource :exec
delete from sources s
where s.id = $1
    and not exists (select from listings l where l.source_id = s.id)
    and not exists (select from listing_moves m where m.source_id = s.id);

-- name: ForgetMoves :many
delete from listing_moves where listing_id = $1 returning source_id;

-- name: ForgetListing :exec
-- Deletes what is kept about a listing beside its sources.
with
    entry as (delete from synced_entries e where e.listing_id = $1),
    parked as (delete from parked_endpoints p where p.listing_id = $1)
delete from events where events.listing_id = $1;

-- name: BarEndpoint :exec
insert into barred_endpoints (digest) values (sha256(convert_to(@url::text, 'UTF8'))) on conflict do nothing;

-- name: IsBarred :one
select exists (select from barred_endpoints where digest = sha256(convert_to(@url::text, 'UTF8')))::boolean;

-- name: PruneCaptures :execrows
-- Scorecards go with their capture. What a source shows now always stays.
delete from captures where id in (
    select c.id
    from captures c
        join sources s on s.id = c.source_id
        left join scorecards shown on shown.id = s.scorecard_id
    where c.at < now() - @age::interval
        and c.id is distinct from s.capture_id and c.id is distinct from shown.capture_id
        and not exists (select from scorecards k where k.capture_id = c.id and k.at >= now() - @age::interval)
        -- The entry that replaced it needs it for its diff.
        and not exists (select from scorecards k where k.previous_capture_id = c.id and k.at >= now() - @age::interval)
    limit @max_rows::integer
);

-- name: PruneEvents :execrows
delete from events where id in (
    select e.id from events e where e.at < now() - @age::interval order by e.id limit @max_rows::integer
);

-- name: UnusedTools :many
select t.digest from tools t
where t.digest > @after and not exists (select from capture_tools ct where ct.digest = t.digest)
order by t.digest
limit @max_rows::integer;

-- name: LockTools :exec
-- Waits for the transactions that have saved a tool and may be about to use it.
lock table tools in share row exclusive mode;

-- name: DeleteUnusedTools :many
delete from tools t
where t.digest = any(@digests::bytea[]) and not exists (select from capture_tools ct where ct.digest = t.digest)
returning t.input_hash;

-- name: DeleteUnusedJudgements :exec
delete from judgements j
where j.input_hash = any(@input_hashes::bytea[]) and not exists (select from tools t where t.input_hash = j.input_hash);

-- name: DeleteJudgementsOfDeletedSource :exec
delete from judgements where scope = $1 and not exists (select from sources s where s.id = $1);
