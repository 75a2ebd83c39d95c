// The CRC-32 of Ethernet and zlib, a byte in each cycle.
module crc32 (
    input wire clock,
    input wire clear,
    input wire [7:0] data,
    output wire [31:0] crc
);
    reg [31:0] state = ~32'h0;
    reg [31:0] next;
    integer i;

    always @* begin
        next = state ^ {24'h0, data};
        for (i = 0; i < 8; i = i + 1) next = (next >> 1) ^ (next[0] ? 32'hedb88320 : 32'h0);
    end

    always @(posedge clock) state <= clear ? ~32'h0 : next;

    assign crc = ~state;
endmodule
