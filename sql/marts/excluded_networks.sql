-- One row per team and match whose first half is left out of the analysis.
create or replace view excluded_networks as
select
    team_matches.match_id,
    team_matches.team_id,
    team_matches.team_name,
    team_matches.competition_id,
    team_matches.season_id,
    screened.reason
from main.team_matches
inner join _networks.screened on team_matches.match_id = screened.match_id and team_matches.team_id = screened.team_id
where screened.reason is not null;
