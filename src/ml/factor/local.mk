mlfactorincludedir = $(pkgincludedir)/ml/factor
mlfactorinclude_HEADERS = src/ml/factor/factors.h src/ml/factor/pca.h
libgalley_ml_a_SOURCES += src/ml/factor/als.c \
	src/ml/factor/factors.c src/ml/factor/fit.h src/ml/factor/pca.c src/ml/factor/ratings.c \
	src/ml/factor/sgd.c
libgalley_ml_a_SOURCES += src/ml/factor/eigen.c src/ml/factor/eigen.h src/ml/factor/lanczos.c
