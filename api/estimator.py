"""Any method as a scikit-learn estimator. Only scikit-learn's own calls import scikit-learn."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..core.errors import InputError, listing
from ..core.job import Job
from ..core.language import tr
from ..core.legend import label_list
from ..core.methods.training import method_named
from ..core.model.tables import best_classes, decide_table
from .training import train


class SpectracoverClassifier:
    """For `cross_val_score`, `GridSearchCV` and pipelines.

    Parameters
    ----------
    method : str, default "maximumlikelihood"
        One of METHODS.
    seed : int, default 0
    **options
        The method's options, as for `train`. A list for the classes follows `classes_`.

    Attributes
    ----------
    model_ : Model
        Its classes are numbered from 1, in the order of `classes_`.
    classes_ : array
    """

    _estimator_type = "classifier"

    def __init__(self, method: str = "maximumlikelihood", seed: int = 0, **options: Any) -> None:
        self.method, self.seed, self.options = method, seed, options

    def __repr__(self) -> str:
        parameters = ", ".join(f"{name}={value!r}" for name, value in self.get_params().items())
        return f"{type(self).__name__}({parameters})"

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {"method": self.method, "seed": self.seed, **self.options}

    def set_params(self, **parameters: Any) -> SpectracoverClassifier:
        self.method = parameters.pop("method", self.method)
        self.seed = parameters.pop("seed", self.seed)
        self.options = self.options | parameters
        return self

    def fit(
        self, X: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None
    ) -> SpectracoverClassifier:
        """`groups` are for the cross-validation inside the method "autoclassify"."""
        if any(label is None or label != label for label in label_list(y)):
            raise InputError(tr("Some rows have no label. Leave them out."))
        self.classes_, positions = np.unique(np.ravel(y), return_inverse=True)
        options = {name: self._by_code(value) for name, value in self.get_params().items()}
        self.model_ = train(X, positions + 1, groups=groups, **options)
        self.n_features_in_ = len(self.model_.bands)
        self.classes_ = self.classes_[[each.code - 1 for each in self.model_.classes]]
        return self

    def _by_code(self, value: Any) -> Any:
        """Values that are keyed by label, keyed by the model's own codes."""
        if not hasattr(value, "keys"):
            return value
        codes = {label: code for code, label in enumerate(self.classes_.tolist(), 1)}
        if unknown := [label for label in dict(value) if label not in codes]:
            classes = tr("The classes are: {}.", listing(map(str, codes), 30))
            raise InputError(tr("No class with samples is called '{}'. {}", unknown[0], classes))
        return {codes[label]: each for label, each in dict(value).items()}

    def predict(self, X: ArrayLike) -> np.ndarray:
        """scikit-learn knows no "unclassified", so a rejected row takes its best class."""
        trained = self.model_._trained
        classes = decide_table(trained, X, False, Job()).classes
        if (classes > len(self.classes_)).any():
            raise InputError(tr("Rows without a value in every column have no class."))
        if (rejected := classes == len(self.classes_)).any():
            classes[rejected] = best_classes(trained, X, rejected)
        return self.classes_[classes]

    @property
    def predict_proba(self) -> Callable[[ArrayLike], np.ndarray]:
        """scikit-learn asks whether this exists, so it does only for methods with probabilities."""
        if not method_named(self.method).gives_probabilities:
            raise AttributeError("predict_proba")

        def predict_proba(X: ArrayLike) -> np.ndarray:
            return self.model_.predict_proba(X)

        return predict_proba

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """Overall accuracy."""
        return float(np.mean(self.predict(X) == np.ravel(y)))

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, Tags, TargetTags

        return Tags("classifier", TargetTags(required=True), classifier_tags=ClassifierTags())
