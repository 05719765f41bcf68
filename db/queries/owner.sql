-- name: LockListing :one
select * from listings where id = $1 for no key update;

-- name: UpdateListing :exec
update listings set
    state = $2, source_id = $3, title = $4, description = $5, website_url = $6, repository_url = $7, verified = $8
where id = $1;

-- name: RecordMove :exec
-- The time is the caller's, like that of the scorecards it is compared with.
insert into listing_moves (listing_id, source_id, left_at) values ($1, $2, $3)
on conflict (listing_id, source_id) do update set left_at = excluded.left_at;

-- name: GetOwner :one
select * from owners where listing_id = $1;

-- name: SaveOwner :exec
insert into owners (listing_id, token_digest, method) values ($1, $2, $3)
on conflict (listing_id) do update set token_digest = excluded.token_digest, method = excluded.method, since = now();

-- name: ReplaceOwnerToken :exec
update owners set token_digest = $2 where listing_id = $1;

-- name: DeleteOwner :exec
delete from owners where listing_id = $1;

-- name: SaveSubmitter :exec
insert into submitters (name, token_digest) values ($1, $2)
on conflict (name) do update set token_digest = excluded.token_digest, since = now();

-- name: DeleteSubmitter :execrows
delete from submitters where name = $1;

-- name: IsSubmitter :one
select exists (select from submitters where token_digest = $1)::boolean;

-- name: Withdraw :exec
insert into withdrawals (listing_id, state) values ($1, $2) on conflict do nothing;

-- name: LiftWithdrawal :exec
delete from withdrawals where listing_id = $1 and state = $2;

-- name: ClaimedStates :many
-- Every state that someone wants a listing to be in.
select w.state from withdrawals w where w.listing_id = $1
union all
select e.state from synced_entries e where e.listing_id = $1;

-- name: SaveFlagAnswer :exec
insert into flag_answers (listing_id, address, flag, input_hash, answer) values ($1, $2, $3, $4, $5)
on conflict (listing_id, address, flag) do update set input_hash = excluded.input_hash, answer = excluded.answer, at = now();

-- name: DeleteFlagAnswer :exec
delete from flag_answers where listing_id = $1 and address = $2 and flag = $3;

-- name: DeleteFlagAnswers :exec
delete from flag_answers where listing_id = $1;

-- name: FlagAnswers :many
select * from flag_answers where listing_id = $1 order by address, flag;
