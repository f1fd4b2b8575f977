-- One row per true α and length in the last stored `toolkit simulate --errors`: Yamamoto's Fig. S-4b. Simulated.
create table if not exists error_experiment (
    alpha double not null,
    pass_count integer not null,
    kl_divergence double not null,
    true_sd double not null,
    simulated_sd double not null,
    trials bigint not null,
    node_count integer not null,
    seed bigint not null
);
