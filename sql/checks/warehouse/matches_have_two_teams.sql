-- Warning: a match has two teams.
select
    matches.match_id,
    count(screened.team_id) || ' teams' as detail
from matches
left join _networks.screened on matches.match_id = screened.match_id
group by matches.match_id
having count(screened.team_id) != 2;
