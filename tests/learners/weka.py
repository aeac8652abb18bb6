"""Runs real Weka, through its command line, as a reference for our learners."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import numpy as np

JAR = Path(os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar"))
MISSING = None if JAR.exists() and shutil.which("java") else f"needs Java and {JAR} (Debian's weka package)"

KSTAR = ["weka.classifiers.lazy.KStar", "-B", "20"]
NEIGHBOURS = ["weka.classifiers.lazy.IBk", "-K", "3", "-I"]
DECISION_TABLE = ["weka.classifiers.rules.DecisionTable"]
M5_TREE = ["weka.classifiers.trees.M5P"]
M5_RULES = ["weka.classifiers.rules.M5Rules"]


def write_arff(path, X, y):
    names = [f"x{j}" for j in range(X.shape[1])] + ["y"]
    header = ["@relation rows", *(f"@attribute {name} numeric" for name in names), "@data"]
    np.savetxt(path, np.column_stack([X, y]), "%.17g", ",", header="\n".join(header), comments="")
    return str(path)


def run(learner, *options):
    command = ["java", "-XX:+UseSerialGC", "-cp", str(JAR), learner[0], *options, *learner[1:]]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def predict(learner, X, y, queries):
    """Weka's predictions, to the three decimals that it prints."""
    with tempfile.TemporaryDirectory() as folder:
        training = write_arff(Path(folder, "training.arff"), X, y)
        testing = write_arff(Path(folder, "testing.arff"), queries, np.zeros(len(queries)))
        printed = run(learner, "-t", training, "-T", testing, "-p", "0")
    lines = [line.split() for line in printed.splitlines()]
    predictions = np.array([float(words[2]) for words in lines if words and words[0].isdigit()])
    assert len(predictions) == len(queries), printed
    return predictions
