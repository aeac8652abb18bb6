"""The scores that the two papers print, digit for digit, under our names for the models and metrics."""

Printed = dict[str, dict[str, str]]


def _table(text: str) -> Printed:
    (_, *metrics), *rows = (line.split() for line in text.strip().splitlines())
    return {model: dict(zip(metrics, values, strict=True)) for model, *values in rows}


def as_numbers(table: Printed) -> dict[str, dict[str, float]]:
    """Printed scores as numbers."""
    return {model: {metric: float(text) for metric, text in row.items()} for model, row in table.items()}


# Nguyen et al. (2026), on 547 tests. MAPE is in %, and RMSE and MAE in % strain.
STRAIN_TABLE_2 = _table("""
    model                   R       MAPE    RMSE    MAE     SI
    paper_aci               0.786   43.4    1.398   0.832   0.503
    fib                     0.622   61.6    1.338   0.888   0.609
    paper_cnr               0.659   46.8    1.604   1.064   0.658
    shehata                 0.514   87.2    1.654   1.128   0.905
    lorenzis                0.793   36.6    1.043   0.724   0.352
    youssef                 0.767   50.6    1.908   0.883   0.665
    teng                    0.811   39.4    0.857   0.603   0.279
    wei_wu                  0.726   42.7    2.126   0.884   0.668
    ozbakkaloglu            0.787   42.6    1.153   0.670   0.383
    wu_wei                  0.768   39.3    1.255   0.701   0.399
    fallah_pour             0.790   39.6    0.892   0.592   0.283
    paper_linear            0.444   68.8    1.23    0.873   0.619
    paper_gaussian_process  0.337   66.5    1.043   0.810   0.543
    paper_ann               0.671   63.8    1.051   0.814   0.532
    paper_svr               0.437   58.7    1.281   0.843   0.564
    paper_decision_tree     0.520   66.9    0.966   0.849   0.546
    paper_m5_tree           0.786   40.9    0.979   0.549   0.289
    paper_m5_rules          0.773   40.5    0.817   0.552   0.255
    paper_decision_table    0.801   41.3    0.778   0.552   0.252
    paper_knn               0.912   25.4    0.550   0.358   0.043
    paper_kstar             0.934   23.2    0.472   0.318   0
""")
STRAIN_TABLE_2_TRAINING = _table("""
    model                   R       MAPE    RMSE    MAE
    paper_linear            0.484   66.8    1.22    0.852
    paper_gaussian_process  0.397   67.4    1.310   0.886
    paper_ann               0.786   57.4    0.928   0.725
    paper_svr               0.469   57.3    1.302   0.828
    paper_decision_tree     0.589   71.3    1.149   0.761
    paper_m5_tree           0.895   33.1    0.639   0.452
    paper_m5_rules          0.890   35.2    0.637   0.460
    paper_decision_table    0.890   27.3    0.634   0.396
    paper_knn               0.993   4.4     0.166   0.079
    paper_kstar             0.991   6.13    0.199   0.110
""")
STRAIN_TABLE_3 = _table("""
    model                        R       MAPE    RMSE    MAE     SI
    paper_kstar                  0.934   23.2    0.472   0.318   0.0250
    paper_vote2                  0.932   22.9    0.475   0.318   0.0220
    paper_vote3                  0.932   23.0    0.478   0.325   0.0396
    paper_vote4                  0.923   25.2    0.522   0.348   0.1785
    paper_stack2                 0.935   23.1    0.467   0.312   0.0067
    paper_stack                  0.936   23.2    0.465   0.312   0.0065
    paper_stack4                 0.887   28.4    0.591   0.409   0.4332
    paper_bagged_kstar           0.905   27.0    0.551   0.366   0.2825
    paper_bagged_knn             0.927   25.1    0.508   0.349   0.1615
    paper_bagged_decision_table  0.883   31.7    0.619   0.429   0.5721
    paper_bagged_m5_rules        0.833   38.2    0.748   0.508   1.00
""")
# The paper labels the training row of the stack of four "Testing".
STRAIN_TABLE_3_TRAINING = _table("""
    model                        R       MAPE    RMSE    MAE
    paper_kstar                  0.991   6.13    0.199   0.110
    paper_vote2                  0.992   5.2     0.175   0.092
    paper_vote3                  0.984   11.1    0.259   0.168
    paper_vote4                  0.979   15.1    0.317   0.215
    paper_stack2                 0.992   5.9     0.180   0.099
    paper_stack                  0.990   7.6     0.197   0.120
    paper_stack4                 0.950   19.0    0.448   0.282
    paper_bagged_kstar           0.981   12.4    0.276   0.172
    paper_bagged_knn             0.980   12.7    0.302   0.189
    paper_bagged_decision_table  0.944   23.6    0.478   0.318
    paper_bagged_m5_rules        0.884   32.7    0.668   0.434
""")
# From the text of section 4.2.1.
STRAIN_WITHIN_30 = _table("""
    model                 within30
    teng                  252
    fallah_pour           257
    paper_m5_tree         299
    paper_m5_rules        285
    paper_decision_table  271
    paper_knn             373
    paper_kstar           395
""")

# Kim et al. (2022), in kN. IAE and COV are fractions in the tables and in % in section 5.2. RSE is its RE.
BOND_TABLE_3 = _table("""
    model                RMSE    R2      IAE     COV     EVS     MSE     MAE     RSE
    paper_catboost       2.310   0.961   0.088   0.218   0.959   5.335   1.498   2.123
    paper_xgboost        2.522   0.954   0.099   0.222   0.947   6.360   1.645   2.353
    paper_hgboost        2.675   0.948   0.105   0.242   0.938   7.153   1.678   2.370
    paper_random_forest  2.733   0.946   0.106   0.232   0.925   7.469   1.708   2.472
""")
BOND_TABLE_4 = _table("""
    model           RMSE    R2      COV     IAE
    paper_ann       3.97    0.93    0.22    0.16
    paper_catboost  2.31    0.96    0.22    0.09
""")
BOND_SECTION_5_2 = _table("""
    model      IAE     RMSE    COV
    chen_teng  22.1    5.61    28.7
    kanakubo   22.42   5.57    29.39
    lu         21.44   5.46    27.51
    zhou       20.74   5.05    29.21
    wu_jiang   23.04   5.56    28.6
    paper_ann  23.04   5.56    28.6
""")
BOND_RATIOS = ("IAE", "COV")


def with_ordered_catboost(table: Printed) -> Printed:
    """The paper has one CatBoost, and we have two."""
    return dict.fromkeys(["paper_catboost", "paper_catboost_ordered"], table["paper_catboost"]) | table


def of_bond_models() -> dict[str, dict[str, float]]:
    """The bond paper's scores of each equation and learner, with the ratios in %."""
    learners = as_numbers(with_ordered_catboost(BOND_TABLE_4 | BOND_TABLE_3))
    return as_numbers(BOND_SECTION_5_2) | {
        name: row | {metric: 100 * row[metric] for metric in BOND_RATIOS} for name, row in learners.items()
    }
