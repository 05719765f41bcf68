-- name: Judgements :many
select input_hash, report from judgements
where judge_id = @judge_id and scope = @scope and input_hash = any(@input_hashes::bytea[]);

-- name: SaveJudgements :exec
-- The order keeps two transactions that share tools from deadlocking.
insert into judgements (input_hash, report, judge_id, scope)
select unnest(@input_hashes::bytea[]), unnest(@reports::text[])::json, @judge_id, @scope
order by 1
on conflict do nothing;
