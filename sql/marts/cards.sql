-- One row per card, as the lineups files give them.
create or replace view cards as
select
    lineup_cards.match_id,
    lineup_cards.team_id,
    team_names.team_name,
    lineup_cards.player_id,
    player_names.player_name,
    lineup_cards.period,
    lineup_cards.clock,
    lineup_cards.card_name,
    lineup_cards.reason
from _data.lineup_cards
left join _data.team_names on lineup_cards.team_id = team_names.team_id
left join _data.player_names on lineup_cards.player_id = player_names.player_id;
