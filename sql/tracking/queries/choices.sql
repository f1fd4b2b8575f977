-- One row per scored pass: the rows of _tracking.choices.
select
    match_id,
    pass_id,
    count(*) as option_count,
    max(option_rank) filter (where is_chosen) as chosen_rank,
    max(xpass) filter (where is_chosen) as chosen_xpass,
    max(xpass) as safest_xpass,
    min(target_id) filter (where option_rank = 1) as safest_target_id
from main.pass_options
group by match_id, pass_id
order by match_id, pass_id;
