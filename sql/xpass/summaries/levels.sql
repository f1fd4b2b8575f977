-- One row per model, sample of passes and value of the probability. With four decimals, there are few values.
create or replace view _xpass.levels as
with placed as (
    select
        matches.match_id,
        matches.is_test,
        fixtures.competition_id,
        fixtures.season_id,
        dense_rank() over (order by fixtures.competition_id, fixtures.season_id) as season_number
    from _xpass.matches
    left join _data.fixtures on matches.match_id = fixtures.match_id
),

-- A season is a sample of its own, part of all, and perhaps part of the test.
samples as (
    select
        placed.season_number,
        scopes.scope,
        case when scopes.scope = 'season' then placed.competition_id end as competition_id,
        case when scopes.scope = 'season' then placed.season_id end as season_id,
        subsets.subset,
        count(*) as match_count
    from placed
    cross join (values ('all'), ('test'), ('season')) as scopes (scope)
    cross join (values ('all passes'), ('first-half outfield')) as subsets (subset)
    where scopes.scope != 'test' or placed.is_test
    group by all
),

sized as (
    select
        *,
        2 * sum(match_count) over (partition by scope, competition_id, season_id, subset) as team_match_count
    from samples
),

counted as (
    select
        placed.season_number,
        passes.is_first_half_outfield,
        models.model_name,
        case when models.model_name = 'xpass' then passes.xpass else passes.xpass_release end as probability,
        count(*) filter (where passes.is_complete) as completed,
        count(*) filter (where not passes.is_complete) as failed
    from _xpass.passes
    inner join placed on passes.match_id = placed.match_id
    cross join (values ('xpass'), ('xpass_release')) as models (model_name)
    group by all
)

select
    counted.model_name,
    sized.scope,
    sized.competition_id,
    sized.season_id,
    sized.subset,
    sized.team_match_count,
    counted.probability,
    sum(counted.completed) as completed,
    sum(counted.failed) as failed
from counted
inner join sized on counted.season_number = sized.season_number
where sized.subset = 'all passes' or counted.is_first_half_outfield
group by all;
