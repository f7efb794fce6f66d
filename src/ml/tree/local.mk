mltreeincludedir = $(pkgincludedir)/ml/tree
mltreeinclude_HEADERS = src/ml/tree/bagging.h src/ml/tree/coverage.h src/ml/tree/layout.h \
	src/ml/tree/tree.h
libgalley_ml_a_SOURCES += src/ml/tree/bagging.c src/ml/tree/coverage.c src/ml/tree/grow.c \
	src/ml/tree/grow.h src/ml/tree/layout.c src/ml/tree/order.c src/ml/tree/order.h \
	src/ml/tree/split.c src/ml/tree/split.h src/ml/tree/tree.c src/ml/tree/twig.c \
	src/ml/tree/twig.h
