var classripple_1_1Pipeline =
[
    [ "Statistics", "structripple_1_1Pipeline_1_1Statistics.html", "structripple_1_1Pipeline_1_1Statistics" ],
    [ "Pipeline", "classripple_1_1Pipeline.html#a52f27d0d6070216eb78e441566819f47", null ],
    [ "add", "classripple_1_1Pipeline.html#aa3e4f3eb03b5bb9a993f4f5fa6f45337", null ],
    [ "describe", "classripple_1_1Pipeline.html#a72a827df2aecbd869d313a3f6e71a664", null ],
    [ "execute", "classripple_1_1Pipeline.html#aed72bb7d0a6509fdca0bb36f1a183de0", null ],
    [ "rate", "classripple_1_1Pipeline.html#ac2b04a12809e68babf3e03100d56e8ca", null ],
    [ "record", "classripple_1_1Pipeline.html#a47772b76b3d2515b51447130f70d9e14", null ],
    [ "run", "classripple_1_1Pipeline.html#a1475df939e5022a399ab114a13508740", null ],
    [ "run", "classripple_1_1Pipeline.html#a3176b3d2a4f5aafe57fcfa06498de6a4", null ],
    [ "statistics", "classripple_1_1Pipeline.html#af10885f7480d26c20cc928103c6dd6eb", null ],
    [ "rate_", "classripple_1_1Pipeline.html#aa043584a4a14a686b18e3f3224024011", null ],
    [ "stages_", "classripple_1_1Pipeline.html#aac07990d88dd7d164a2b740ff498e6d8", null ],
    [ "statistics_", "classripple_1_1Pipeline.html#ab4f688773b6224e8dabe01541dd2b14c", null ]
];