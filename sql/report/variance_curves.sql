-- One row per analysed side of the match, home side first: its α, and its variance after each pass.
with curves as (
    select
        team_id,
        list(variance order by tau) as variances
    from edge_multiplicities
    where match_id = $match_id
    group by team_id
)

select
    match_alpha.team_name,
    match_alpha.alpha_var,
    curves.variances
from match_alpha
inner join curves on match_alpha.team_id = curves.team_id
where match_alpha.match_id = $match_id
order by match_alpha.is_home desc, match_alpha.team_id asc;
