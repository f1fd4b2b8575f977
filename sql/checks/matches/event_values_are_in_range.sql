-- Warning: events lie in periods 1 to 5 and on the pitch, with no negative duration and an xG from 0 to 1.
select
    match_id,
    'event index ' || event_index as detail
from _data.events
where
    period not between 1 and 5
    -- The collection grid overhangs the 120 by 80 pitch by a yard.
    or x not between -1 and 121
    or y not between -1 and 81
    or end_x not between -1 and 121
    or end_y not between -1 and 81
    or duration < 0
    or statsbomb_xg not between 0 and 1;
