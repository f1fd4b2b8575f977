-- One row per loaded season of Yamamoto's paper and figure: the published value beside this warehouse's.
create or replace view paper_comparison as
with basics as (
    select
        paper.competition_id,
        paper.season_id,
        cast(null as varchar) as measure,
        unnest([1, 2, 3, 4, 5]) as position,
        unnest(['network_count', 'mean_pass_count', 'sd_pass_count', 'mean_alpha', 'sd_alpha']) as figure,
        unnest([paper.network_count, paper.mean_pass_count, paper.sd_pass_count, paper.mean_alpha, paper.sd_alpha])
            as paper_value,
        unnest([ours.network_count, ours.mean_pass_count, ours.sd_pass_count, ours.mean_alpha, ours.sd_alpha])
            as our_value
    from _correlation.paper_seasons as paper
    inner join main.league_alpha as ours
        on paper.competition_id = ours.competition_id and paper.season_id = ours.season_id
),

-- The paper has one difficulty. It does not say whether its model was class-weighted, so both kinds stand beside it.
measures as (
    select paired.* from (
        values
            (6, 'pass_accuracy', 'pass_accuracy'),
            (8, 'mean_difficulty', 'mean_difficulty'),
            (10, 'balanced_difficulty', 'mean_difficulty')
    ) as paired (position, measure, paper_measure)
),

rhos as (
    select
        paper.competition_id,
        paper.season_id,
        measures.measure,
        measures.position + unnest([0, 1]) as position,
        unnest(['rho', 'simex_rho']) as figure,
        unnest([paper.rho, paper.simex_rho]) as paper_value,
        unnest([paper.rho_low, paper.simex_low]) as paper_low,
        unnest([paper.rho_high, paper.simex_high]) as paper_high,
        unnest([ours.rho, ours.simex_rho]) as our_value,
        unnest([ours.rho_low, ours.simex_low]) as our_low,
        unnest([ours.rho_high, ours.simex_high]) as our_high
    from _correlation.paper_correlations as paper
    inner join measures on paper.measure = measures.paper_measure
    left join _correlation.results as ours
        on
            paper.competition_id = ours.competition_id
            and paper.season_id = ours.season_id
            and measures.measure = ours.measure
            and ours.estimator = 'alpha_var'
),

figures as (
    select * from basics
    union all by name
    select * from rhos
)

select
    leagues.competition_id,
    leagues.competition_name,
    leagues.season_id,
    leagues.season_name,
    figures.position,
    figures.figure,
    figures.measure,
    cast(figures.paper_value as double) as paper_value,
    figures.our_value,
    figures.our_value - cast(figures.paper_value as double) as difference,
    cast(figures.paper_low as double) as paper_low,
    cast(figures.paper_high as double) as paper_high,
    figures.our_low,
    figures.our_high,
    figures.our_value between figures.paper_low and figures.paper_high as is_in_paper_interval
from figures
inner join main.league_alpha as leagues
    on figures.competition_id = leagues.competition_id and figures.season_id = leagues.season_id;
