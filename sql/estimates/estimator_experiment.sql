-- One row per true α, length and estimator in the last stored `toolkit simulate`: Yamamoto's Fig. 2. Simulated.
create table if not exists estimator_experiment (
    alpha double not null,
    pass_count integer not null,
    estimator varchar not null,
    mean double,
    sd double,
    rmse double,
    coverage double,
    finite_trials bigint not null,
    trials bigint not null,
    node_count integer not null,
    seed bigint not null
);
