-- name: CreateSubscription :exec
insert into subscriptions (
    id, listing_id, namespace, tool, triggers, threshold, channel, address, destination, manage_token, confirm_token, secret
) values ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12);

-- name: GetSubscription :one
select sqlc.embed(subscriptions), coalesce(l.name, '')::text as server
from subscriptions left join listings l on l.id = subscriptions.listing_id
where subscriptions.id = $1;

-- name: SubscriptionsToConfirm :many
select sqlc.embed(subscriptions), coalesce(l.name, '')::text as server
from subscriptions left join listings l on l.id = subscriptions.listing_id
where subscriptions.confirm_token = @token
    and (subscriptions.state <> 'unconfirmed' or subscriptions.created_at > now() - @lifetime::interval)
order by subscriptions.created_at;

-- name: OpenConfirmation :one
-- The confirmation that an address has been sent and has not answered.
select s.confirm_token, (select count(*) from subscriptions o where o.confirm_token = s.confirm_token) as requests
from subscriptions s
where s.destination = @destination and s.channel = @channel
    and (s.address = @address or s.channel = 'email' and lower(s.address) = lower(@address))
    and s.state = 'unconfirmed' and s.created_at > now() - @age::interval
    and exists (select from deliveries d where d.subscription_id = s.id and d.state <> 'failed')
order by s.created_at desc
limit 1;

-- name: ReplacedSubscriptions :many
-- The earlier subscriptions of the same address to the same thing.
select o.id
from subscriptions s join subscriptions o on o.destination = s.destination
where s.id = $1 and o.created_at < s.created_at and o.channel = s.channel
    and (o.address = s.address or s.channel = 'email' and lower(o.address) = lower(s.address))
    and o.listing_id is not distinct from s.listing_id and o.namespace is not distinct from s.namespace and o.tool = s.tool;

-- name: MoveSubscription :execrows
update subscriptions set state = @state, state_detail = @detail where id = @id and state = any(@from_states::text[]);

-- name: SetSubscriptionTriggers :exec
update subscriptions set triggers = $2, threshold = $3 where id = $1;

-- name: RotateSubscriptionSecret :exec
update subscriptions set old_secret = secret, old_secret_end = now() + @overlap::interval, secret = @secret where id = @id;

-- name: DeleteSubscription :exec
delete from subscriptions where id = $1;

-- name: ExpireSubscriptions :exec
delete from subscriptions where state = 'unconfirmed' and created_at < now() - @lifetime::interval;

-- name: NamespaceIsListed :one
select exists (
    select from listings
    where name >= @namespace::text || '/' and name < @namespace::text || '0' and state in ('active', 'deprecated')
)::boolean;

-- name: Watchers :many
-- The active subscriptions that cover a listing. The lock keeps them from being
-- deleted while their deliveries are written.
select id, tool, triggers, threshold, channel from subscriptions
where (listing_id = @listing_id::bigint or namespace = @namespace::text) and state = 'active'
order by id
for key share;

-- name: CountMessageRequests :one
select count(*) from message_requests where digest = @digest and at > now() - @period::interval;

-- name: AddMessageRequest :exec
insert into message_requests (digest) values ($1);

-- name: ForgetMessageRequests :exec
delete from message_requests where digest = $1;

-- name: ExpireMessageRequests :exec
delete from message_requests where at < now() - @age::interval;
