-- What `toolkit alpha --by team` prints.
select
    competition_name,
    season_name,
    team_name,
    network_count,
    shrunk_alpha,
    mean_alpha,
    alpha_low,
    alpha_high,
    sd_alpha,
    league_rank
from team_alpha
order by competition_name asc, season_name asc, coalesce(shrunk_alpha, mean_alpha) desc, team_id asc;
