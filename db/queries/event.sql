-- name: AppendEvent :one
-- The counter is locked first, and until commit.
with counter as (
    update event_counter set last = last + 1 returning last
), turn as (
    insert into event_sequences (listing_id, last) select @listing_id, 1 from counter
    on conflict (listing_id) do update set last = event_sequences.last + 1
    returning last
)
insert into events (id, listing_id, sequence, type, at, data)
select counter.last, @listing_id, turn.last, @type, @at, @data from counter, turn
returning id, sequence;

-- name: WakeEventReaders :exec
select pg_notify('toolscore_events', '');

-- name: ListingEvents :many
-- Newest first.
select * from events where listing_id = @listing_id order by id desc limit @max_rows::integer;
