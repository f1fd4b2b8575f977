-- One row: a network to show. It is from the first season that has one, of the team with the highest α, near that
-- team's median, and if possible from a match in which both sides passed a lot.
with networks as (
    select
        *,
        count(*) filter (where pass_count >= 120) over (partition by match_id) as busy_count,
        median(alpha_var) over (partition by competition_id, season_id, team_id) as median_alpha,
        list_position($seasons, concat(competition_id, '/', season_id)) as season_place
    from match_alpha
    where list_contains($seasons, concat(competition_id, '/', season_id))
)

select
    networks.team_id,
    networks.match_id
from networks
inner join team_alpha
    on
        networks.team_id = team_alpha.team_id
        and networks.competition_id is not distinct from team_alpha.competition_id
        and networks.season_id is not distinct from team_alpha.season_id
where
    networks.match_id = coalesce($match_id, networks.match_id)
    and networks.team_id = coalesce($team_id, networks.team_id)
order by
    networks.season_place asc,
    coalesce(team_alpha.shrunk_alpha, team_alpha.mean_alpha) desc,
    networks.busy_count desc,
    abs(networks.alpha_var - networks.median_alpha) asc,
    networks.match_id asc,
    networks.team_id asc
limit 1;
