mllinearincludedir = $(pkgincludedir)/ml/linear
mllinearinclude_HEADERS = src/ml/linear/kernel_ridge.h src/ml/linear/logistic.h \
	src/ml/linear/model.h src/ml/linear/perceptron.h src/ml/linear/ridge.h src/ml/linear/svm.h
libgalley_ml_a_SOURCES += src/ml/linear/cholesky.c src/ml/linear/cholesky.h \
	src/ml/linear/dense.h src/ml/linear/design.c \
	src/ml/linear/design.h src/ml/linear/kernel.c src/ml/linear/kernel.h \
	src/ml/linear/kernel_ridge.c src/ml/linear/kernel_solve.c src/ml/linear/least_norm.c \
	src/ml/linear/least_norm.h src/ml/linear/logistic.c src/ml/linear/logistic_loo.c \
	src/ml/linear/margin_qp.c src/ml/linear/margin_qp.h src/ml/linear/model.c \
	src/ml/linear/newton.c src/ml/linear/newton.h src/ml/linear/perceptron.c \
	src/ml/linear/ridge.c src/ml/linear/span.c src/ml/linear/span.h src/ml/linear/svm.c
libgalley_ml_a_SOURCES += src/ml/linear/centred.c src/ml/linear/centred.h src/ml/linear/gram.c \
	src/ml/linear/gram.h
