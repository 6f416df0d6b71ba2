From Shapcert Require Import Directives.
From Shapcert Require Check.

Extraction "checker/extracted.ml" Check.check Check.enclose Check.least_weight.
