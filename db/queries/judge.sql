-- name: SaveJudge :one
insert into judges (rubric, name, version, model, reads_siblings)
values ($1, $2, $3, $4, $5)
on conflict (rubric, name, version, model) do update set reads_siblings = excluded.reads_siblings
returning *;

-- name: ActiveJudge :one
select sqlc.embed(judges), a.generation
from judge_activations a join judges on judges.id = a.judge_id
order by a.generation desc
limit 1;

-- name: LockJudgeActivations :exec
lock table judge_activations in share row exclusive mode;

-- name: JudgeStanding :one
select
    exists (select from judge_activations a where a.judge_id = @judge_id)::boolean as was_active,
    exists (
        select from judge_workers w
        where w.judge_id = @active_id and w.seen_at > now() - @silence::interval
    )::boolean as active_has_workers;

-- name: ActivateJudge :exec
insert into judge_activations (judge_id) values ($1);

-- name: BeatJudgeWorker :exec
insert into judge_workers (id, judge_id) values ($1, $2)
on conflict (id) do update set seen_at = now();

-- name: DeleteJudgeWorker :exec
delete from judge_workers where id = $1 or seen_at < now() - interval '1 day';

-- name: SpendModelCall :execrows
insert into model_calls (day, calls) values ((now() at time zone 'utc')::date, 1)
on conflict (day) do update set calls = model_calls.calls + 1
where model_calls.calls < @budget::integer;
