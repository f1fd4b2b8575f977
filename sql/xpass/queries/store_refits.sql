-- Stores each team's mean difficulty by each seed. `refitted` holds the scored passes, once for each seed.
insert into _xpass.refits
select
    match_id,
    team_id,
    seed,
    1 - avg(cast(xpass as decimal(5, 4))) as mean_difficulty
from refitted
where is_complete and is_first_half_outfield
group by all;
