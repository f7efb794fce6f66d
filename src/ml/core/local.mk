mlcoreincludedir = $(pkgincludedir)/ml/core
mlcoreinclude_HEADERS = src/ml/core/base.h src/ml/core/learner.h src/ml/core/metrics.h \
	src/ml/core/parallel.h src/ml/core/resample.h src/ml/core/rows.h src/ml/core/scale.h \
	src/ml/core/sort.h
libgalley_ml_a_SOURCES += src/ml/core/base.c src/ml/core/learner.c src/ml/core/metrics.c \
	src/ml/core/parallel.c src/ml/core/resample.c src/ml/core/rows.c src/ml/core/scale.c \
	src/ml/core/sort.c
libgalley_ml_a_SOURCES += src/ml/core/columns.c src/ml/core/columns.h \
	src/ml/core/against_rest.c src/ml/core/against_rest.h src/ml/core/pages.c src/ml/core/pages.h
