-- One row per feature of the tracking xPass model: its mean absolute SHAP value on passes it was not trained on.
create table if not exists tracked_importance (
    feature varchar not null,
    feature_group varchar not null,
    mean_abs_shap double not null
);
