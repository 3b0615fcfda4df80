var classripple_1_1Filter =
[
    [ "process", "classripple_1_1Filter.html#a54f09abe827a0cd4c292b13d7e98dafb", null ],
    [ "reset", "classripple_1_1Filter.html#a207d61b5b11631310c06e7fbfb35a486", null ],
    [ "step", "classripple_1_1Filter.html#afa66f2a26b60cf3627991545e62e7238", null ]
];