# Makes the samples beside this script, and figures.csv from them, with R's survey package.
# Run it in this folder: Rscript figures.R
#
# The world has 60 x 60 pixels. test_declared_designs.py builds its rasters by the same rules.
suppressMessages(library(survey))
set.seed(1)
world <- expand.grid(col = 0:59, row = 0:59)
world <- within(world, {
  map <- c(1, 1, 1, 2, 2, 3)[(row %/% 4 + col %/% 7) %% 6 + 1]
  other <- 1 + (row >= 10) + (row >= 35)
  zone <- 1 + (col >= 22) + (col >= 43)
  doubt <- (row + 2 * col) %% 3
})
wrong <- runif(3600) < c(0.45, 0.2, 0.06)[world$doubt + 1]
world$truth <- ifelse(wrong, (world$map + world$row %/% 6 %% 2) %% 3 + 1, world$map)
world$plot <- world$row %/% 3 * 20 + world$col %/% 3

stratified <- function(by, counts) {
  rows <- unlist(lapply(seq_along(counts), function(h) sample(which(world[[by]] == h), counts[h])))
  points <- world[rows, ]
  points$w <- (tabulate(world[[by]]) / counts)[points[[by]]]
  points
}
by_map <- stratified("map", c(90, 75, 75))
by_other <- stratified("other", c(50, 40, 30))
chances <- runif(3600, 1, 5)
rows <- sample(3600, 150, prob = chances)
weighted <- transform(world[rows, ], w = round(100 / chances[rows], 3))
plots <- transform(world[world$plot %in% sample(0:399, 25), ], w = 1)
# Plots of unequal size and weight, in two strata.
mixed <- world[world$plot %in% c(sample(0:99, 12), sample(100:399, 14)), ]
mixed <- transform(mixed, half = 1 + (plot >= 100), w = 5 + plot %% 7)[runif(nrow(mixed)) < 0.7, ]

cell_sizes <- table(world$map, world$doubt)
cell <- cbind(by_map$map, by_map$doubt + 1)
split <- transform(by_map, w = (cell_sizes / table(by_map$map, by_map$doubt))[cell])
designs <- list(
  by_map = svydesign(~1, strata = ~map, weights = ~w, data = by_map),
  by_other = svydesign(~1, strata = ~other, weights = ~w, data = by_other),
  weighted = svydesign(~1, weights = ~w, data = weighted),
  plots = svydesign(~plot, weights = ~w, data = plots),
  mixed = svydesign(~plot, strata = ~half, weights = ~w, data = mixed),
  sharpened = svydesign(~1, strata = ~ I(10 * map + doubt), weights = ~w, data = split)
)
for (name in setdiff(names(designs), "sharpened")) {
  write.csv(get(name), paste0(name, ".csv"), row.names = FALSE, quote = FALSE)
}

figures <- list()
note <- function(name, zone, figure, class, estimate) {
  figures[[length(figures) + 1]] <<- data.frame(
    sample = name, zone, figure, class,
    value = signif(coef(estimate)[[1]], 10), se = signif(SE(estimate)[[1]], 10)
  )
}
for (name in names(designs)) {
  design <- designs[[name]]
  d <- design$variables
  ratio <- function(y, x) svyratio(as.numeric(y), as.numeric(x), design)
  for (zone in 0:3) {  # 0 is the whole map
    inside <- zone == 0 | d$zone == zone
    note(name, zone, "overall", 0, ratio(inside & d$map == d$truth, inside))
    for (k in 1:3) {
      hit <- inside & d$map == k & d$truth == k
      note(name, zone, "users", k, ratio(hit, inside & d$map == k))
      note(name, zone, "producers", k, ratio(hit, inside & d$truth == k))
      note(name, zone, "share", k, ratio(inside & d$truth == k, inside))
      note(name, zone, "of_map", k, svymean(as.numeric(inside & d$truth == k), design))
    }
  }
  parts <- cbind(d$map == d$truth, outer(d$map, 1:3, "=="), outer(d$truth, 1:3, "==")) * 1
  colnames(parts) <- c("right", "m1", "m2", "m3", "t1", "t2", "t3")
  means <- svymean(parts, design)
  note(name, 0, "gain", 0, svycontrast(means, quote(right - m1 * t1 - m2 * t2 - m3 * t3)))
  parts <- cbind(hit = d$map == 1 & d$truth == 1, m = d$map == 1, t = d$truth == 1) * 1
  note(name, 0, "gain", 1, svycontrast(svymean(parts, design), quote(2 * (hit - m * t))))

  top <- c(0.5, 0.8, 0.98)[d$doubt + 1]
  p <- ifelse(outer(d$map, 1:3, "=="), top, (1 - top) / 2)
  note(name, 0, "brier", 0, svymean(rowSums((p - outer(d$truth, 1:3, "=="))^2), design))
  # The AUC of class 1, as a function of the shares that have each of its six scores.
  levels <- outer(rank(p[, 1], ties.method = "min"), sort(unique(rank(p[, 1], ties.method = "min"))), "==")
  n <- ncol(levels)
  parts <- cbind(levels & d$truth == 1, levels & d$truth != 1) * 1
  colnames(parts) <- c(paste0("a", 1:n), paste0("b", 1:n))
  pairs <- subset(expand.grid(i = 1:n, j = 1:n), i >= j)
  wins <- with(pairs, paste0(ifelse(i == j, 0.5, 1), "*a", i, "*b", j, collapse = "+"))
  sums <- sapply(c("a", "b"), function(side) paste0(side, 1:n, collapse = "+"))
  auc <- str2lang(sprintf("(%s) / (%s) / (%s)", wins, sums[1], sums[2]))
  note(name, 0, "auc", 1, svycontrast(svymean(parts, design), auc))
}
write.csv(do.call(rbind, figures), "figures.csv", row.names = FALSE, quote = FALSE)
cat("survey", format(packageVersion("survey")), "\n")
