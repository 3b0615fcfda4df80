var structripple_1_1Pipeline_1_1Statistics =
[
    [ "blocks", "structripple_1_1Pipeline_1_1Statistics.html#acc7898aef7e162b3fed4a4a7d480593b", null ],
    [ "loudest", "structripple_1_1Pipeline_1_1Statistics.html#a5c04cd051daed490b8735fad47fc209b", null ]
];