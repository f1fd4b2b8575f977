-- Invariant: a team's interval is centred on its present mean α, and its shrunk α lies inside its own interval.
select
    cast(null as integer) as match_id,
    concat('team ', team_id, ' in ', competition_id, '/', season_id) as detail
from team_alpha
where
    abs((alpha_low + alpha_high) / 2 - mean_alpha) > 1e-6 * (1 + abs(alpha_high))
    or alpha_low > alpha_high
    or shrunk_alpha not between shrunk_low and shrunk_high;
