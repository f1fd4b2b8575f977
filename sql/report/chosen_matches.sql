-- One row per chosen match.
select distinct match_id from team_matches
where
    list_contains($seasons, concat(competition_id, '/', season_id))
    and match_id = coalesce($match_id, match_id)
    and team_id = coalesce($team_id, team_id);
