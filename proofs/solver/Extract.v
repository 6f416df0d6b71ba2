From Shapcert Require Import Directives.
From Shapcert Require Program.

Extraction "solver/extracted.ml" Program.regression_values Program.soft_label_values.
