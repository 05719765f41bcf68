-- name: AddDeliveries :exec
-- A wait above zero makes a delivery one that gathers.
insert into deliveries (subscription_id, type, listing_id, event_ids, state, due_at)
select id, @type, sqlc.narg(listing_id)::bigint, @event_ids::bigint[],
    case when wait > 0 then 'gathering' else 'pending' end, now() + make_interval(secs => wait)
from (select unnest(@subscription_ids::text[]) as id, unnest(@waits::float8[]) as wait) wanted;

-- name: DeliveryPace :many
-- For each subscription that has had at least burst notices of a listing in the
-- period: how many, and how many seconds the latest burst of them goes back.
select subscription_id, count(*) as notices,
    extract(epoch from now() - (array_agg(created_at order by created_at desc))[@burst::integer])::float8 as span
from deliveries
where subscription_id = any(@subscription_ids::text[]) and listing_id = @listing_id::bigint
    and created_at > now() - @period::interval
group by subscription_id
having count(*) >= @burst::integer;

-- name: GatherEvent :many
-- Returns the subscriptions that had a delivery with room for it.
update deliveries set event_ids = event_ids || @event_id::bigint, type = @type
where subscription_id = any(@subscription_ids::text[]) and listing_id = @listing_id::bigint
    and state = 'gathering' and due_at is not null and cardinality(event_ids) < @max_events::integer
returning subscription_id;

-- name: EndGathering :exec
update deliveries set state = 'pending', due_at = now()
where subscription_id = any(@subscription_ids::text[]) and listing_id = @listing_id::bigint
    and state = 'gathering' and due_at is not null;

-- name: CaptureRepeats :one
-- Whether a capture has the tools of an earlier one of the period.
select exists (
    select from captures c join captures p on p.source_id = c.source_id and p.id < c.id and p.digest = c.digest
    where c.id = @capture_id and p.at > now() - @period::interval
)::boolean;

-- name: EventRepeats :one
select exists (
    select from events
    where listing_id = @listing_id and id < @event_id and type = @type and at > now() - @period::interval
)::boolean;

-- name: PreviousEventType :one
select type from events
where listing_id = @listing_id and id < @event_id and type = any(@types::text[])
order by id desc
limit 1;

-- name: GetEvent :one
select sqlc.embed(events), l.name as server from events join listings l on l.id = events.listing_id where events.id = $1;

-- name: SubscriptionsDue :many
select s.id
from subscriptions s
where s.id in (select d.subscription_id from deliveries d where d.due_at <= now())
    and s.state in ('active', 'unconfirmed')
    and not exists (select from deliveries d where d.subscription_id = s.id and d.state = 'sending' and d.due_at > now());

-- name: DueAddresses :many
select s.id, s.channel, s.address from subscriptions s
where s.id = any(@ids::text[])
    and exists (select from deliveries d where d.subscription_id = s.id and d.due_at <= now());

-- name: ClaimDelivery :one
-- Takes a subscription's oldest due delivery, unless one is being sent. Two
-- claims that race for different rows collide on deliveries_sending.
with claimed as (
    update deliveries d set state = 'sending', due_at = now() + @lease::interval, started_at = coalesce(d.started_at, now())
    where d.due_at <= now() and d.id = (
        select o.id from deliveries o join subscriptions s on s.id = o.subscription_id
        where o.subscription_id = @subscription_id and s.state in ('active', 'unconfirmed')
            and o.due_at is not null and (o.due_at <= now() or o.state = 'sending')
        order by o.state = 'sending' desc, o.id
        limit 1
    )
    returning d.*
)
select c.id, c.message_id, c.type, c.event_ids, c.due_at, c.tries, c.attempts, c.created_at,
    sqlc.embed(subscriptions), coalesce(l.name, '')::text as server
from claimed c
    join subscriptions on subscriptions.id = c.subscription_id
    left join listings l on l.id = subscriptions.listing_id;

-- name: FinishAttempt :execrows
-- Does nothing if the lease has passed to another sender.
update deliveries set state = @state::text, tries = @tries, attempts = @attempts,
    due_at = case when @state::text = 'pending' then now() + @wait::interval end,
    delivered_at = case when @state::text = 'delivered' then now() else delivered_at end
where id = @id and state = 'sending' and due_at = @leased_until;

-- name: SucceededDuring :one
-- Whether anything reached the subscription since a delivery's first attempt.
select exists (
    select from deliveries d join deliveries o on o.subscription_id = d.subscription_id
    where d.id = $1 and o.delivered_at >= d.started_at
)::boolean;

-- name: Redeliver :execrows
update deliveries set state = 'pending', due_at = now(),
    tries = case when due_at is null then 0 else tries end,
    started_at = case when due_at is not null then started_at end
where subscription_id = @subscription_id and message_id = @message_id and state <> 'sending' and type <> @except_type;

-- name: DeliveryLog :many
select sqlc.embed(deliveries), coalesce(l.name, '')::text as server, coalesce(e.sequence, 0)::bigint as sequence
from deliveries
    left join listings l on l.id = deliveries.listing_id
    left join events e on e.id = deliveries.event_ids[cardinality(deliveries.event_ids)]
where deliveries.subscription_id = @subscription_id and deliveries.id < @before_id
order by deliveries.id desc
limit @max_rows::integer;

-- name: PruneDeliveries :execrows
delete from deliveries where id in (
    select d.id from deliveries d where d.created_at < now() - @age::interval limit @max_rows::integer for update skip locked
);

-- name: LastEventID :one
select last from event_counter;

-- name: EventsAfter :many
select sqlc.embed(events), l.name as server, l.state as listing_state
from events join listings l on l.id = events.listing_id
where events.id > @after
order by events.id
limit @max_rows::integer;
