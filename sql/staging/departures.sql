-- One row per player who leaves the pitch for good.
create or replace view _data.departures as
select
    match_id,
    team_id,
    event_number,
    period,
    minute,
    player_id,
    replacement_id,
    type_name = 'Substitution' as is_substitution,
    coalesce(card_name in ('Red Card', 'Second Yellow'), false) as is_sent_off
from _data.events
where
    type_name = 'Substitution'
    or card_name in ('Red Card', 'Second Yellow')
    or (type_name = 'Player Off' and _data.has_flag(flags, 'permanent'));
