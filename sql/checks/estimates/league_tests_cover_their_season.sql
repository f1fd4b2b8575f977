-- Invariant: a season that has been tested has estimates for all its networks, and p-values from 0 to 1.
select
    match_alpha.match_id,
    concat('season ', leagues.competition_id, '/', leagues.season_id) as detail
from _estimates.leagues
left join match_alpha
    on
        leagues.competition_id is not distinct from match_alpha.competition_id
        and leagues.season_id is not distinct from match_alpha.season_id
where
    match_alpha.alpha_mle is null
    or leagues.teams_p_value not between 0 and 1
    or leagues.order_p_value not between 0 and 1;
