-- One row per carry: a player moving with the ball.
create or replace view carries as
select
    event_id,
    match_id,
    event_index,
    period,
    period_seconds,
    minute,
    second,
    duration,
    team_id,
    team_name,
    player_id,
    player_name,
    position_id,
    position_name,
    play_pattern_id,
    play_pattern_name,
    possession,
    x,
    y,
    end_x,
    end_y,
    is_under_pressure
from main.events
where type_id = 43;
