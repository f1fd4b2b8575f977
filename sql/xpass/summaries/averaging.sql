-- One row per analysed network whose passes are scored: the difficulty of its completed passes (Yamamoto, S-IV, S-V).
create or replace view _xpass.averaging as
with balanced as (
    select
        passes.*,
        passes.xpass * balance.failure_odds / (passes.xpass * balance.failure_odds + 1 - passes.xpass) as balanced_xpass
    from _xpass.passes
    cross join _xpass.balance
    inner join _networks.fitted on passes.match_id = fitted.match_id and passes.team_id = fitted.team_id
    where passes.is_complete and passes.is_first_half_outfield
),

means as (
    select
        match_id,
        team_id,
        1 - avg(xpass) as mean_difficulty,
        1 - avg(cast(balanced_xpass as decimal(13, 12))) as balanced_difficulty
    from balanced
    group by all
),

spreads as (
    select
        match_id,
        team_id,
        stddev_samp(mean_difficulty order by seed) as difficulty_se
    from _xpass.refits
    group by all
)

select
    means.*,
    spreads.difficulty_se
from means
left join spreads on means.match_id = spreads.match_id and means.team_id = spreads.team_id;
