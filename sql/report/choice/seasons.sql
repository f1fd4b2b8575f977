-- One row per season that the choices touch, the one with the most of their matches first.
select
    concat(competition_id, '/', season_id) as id,
    case
        when competition_id is null then 'Matches without a season'
        else concat_ws(
            ' ',
            coalesce(competition_name, 'Competition ' || competition_id),
            coalesce(season_name, 'season ' || season_id)
        )
    end as name
from team_matches
where
    (len($seasons) = 0 or list_contains($seasons, concat(competition_id, '/', season_id)))
    and match_id = coalesce($match_id, match_id)
    and team_id = coalesce($team_id, team_id)
    and (
        $player_id is null
        or match_id in (
            select lineups.match_id from lineups
            where lineups.player_id = $player_id
        )
    )
group by competition_id, competition_name, season_id, season_name
order by count(*) desc, max(match_date) desc, id asc;
