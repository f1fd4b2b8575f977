-- One row per row of error_experiment and size of error: Yamamoto's Fig. S-4a. Simulated.
create table if not exists error_densities (
    alpha double not null,
    pass_count integer not null,
    error double not null,
    true_density double not null,
    simulated_density double not null
);
