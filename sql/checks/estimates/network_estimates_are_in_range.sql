-- Invariant: a network's estimates are finite and at least −1, and alpha_mle lies inside its interval.
select
    match_id,
    'team ' || team_id as detail
from _estimates.networks
where not coalesce(
    isfinite(alpha_m + alpha_high + alpha_var_se + shuffled_alpha)
    and least(alpha_m, alpha_low) >= -1
    and alpha_mle between alpha_low and alpha_high
    and alpha_var_se >= 0
    and order_p_value between 0 and 1,
    false
);
