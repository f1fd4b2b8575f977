-- Warning: a player with events is in that team's lineup, where the match has one.
with acting as (
    select distinct
        match_id,
        team_id,
        player_id
    from _data.events
    where player_id is not null
)

select
    acting.match_id,
    'player ' || acting.player_id as detail
from acting
inner join _data.files on acting.match_id = files.match_id and files.part = 'lineups'
left join _data.lineups
    on acting.match_id = lineups.match_id and acting.team_id = lineups.team_id and acting.player_id = lineups.player_id
where lineups.player_id is null;
